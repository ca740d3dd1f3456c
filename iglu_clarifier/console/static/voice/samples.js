// Runs on the audio thread, and passes the microphone on as 16-bit samples at 16 kHz.
const RATE = 16000;
const CHUNK = 1024;

registerProcessor(
  "samples",
  class extends AudioWorkletProcessor {
    chunk = [];
    phase = 0;
    sum = 0;
    count = 0;

    // Firefox records at no rate but the device's, so each sample is the mean of a few.
    process([[input]]) {
      for (const value of input ?? []) {
        this.sum += value;
        this.count += 1;
        for (this.phase += RATE; this.phase >= sampleRate; this.phase -= sampleRate) {
          this.chunk.push(32767 * Math.max(-1, Math.min(1, this.count ? this.sum / this.count : value)));
          this.sum = this.count = 0;
        }
      }
      if (this.chunk.length >= CHUNK) this.port.postMessage(Int16Array.from(this.chunk.splice(0)));
      return true;
    }
  },
);
