// The microphone, and the socket that takes its sound to the console's machine.
const CAUSES = {
  NotAllowedError: "the browser has refused the microphone; allow it in the settings beside the address",
  NotFoundError: "the browser finds no microphone",
  NotReadableError: "another program has the microphone",
};
const INSECURE = "a browser gives the microphone only to localhost and to https; open the page there";

// `hear` gets the server's news. Sound is sent only while `isOpen()`. Throws with the cause.
export async function openMicrophone({ pressed, isOpen, hear }) {
  if (!navigator.mediaDevices) throw new Error(INSECURE);
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true } }).catch((error) => {
    throw new Error(CAUSES[error.name] ?? `the microphone does not open (${error.message})`);
  });
  const address = new URL(`voice${location.search}${pressed ? "&pressed=1" : ""}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const [socket, context] = [new WebSocket(address), new AudioContext()];
  let ready = false;
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    ready ||= Boolean(news.ready);
    hear(news);
  };
  socket.onclose = () => hear({ problem: "the microphone's connection is lost" });
  await context.audioWorklet.addModule(new URL("samples.js", import.meta.url));
  const sampler = new AudioWorkletNode(context, "samples", { numberOfOutputs: 0 });
  // Silence keeps the server's clock going, so that an utterance still ends.
  sampler.port.onmessage = ({ data }) => ready && (isOpen() || !pressed) && socket.send(isOpen() ? data : data.fill(0));
  context.createMediaStreamSource(stream).connect(sampler);
  return {
    pressed,
    finish: () => ready && socket.send("end"),
    close() {
      ready = false;
      socket.onclose = socket.onmessage = null;
      socket.close();
      stream.getTracks().forEach((track) => track.stop());
      context.close();
    },
  };
}
