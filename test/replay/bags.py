from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer

from iglu_clarifier.demo.bag import block_array, message, write_bag


def write(folder, events, storage="MCAP", compression=None):
    writer = Writer(folder, version=8, storage_plugin=StoragePlugin[storage])
    if compression:
        writer.set_compression(CompressionMode[compression], CompressionFormat.ZSTD)
    write_bag(writer, sorted(events, key=lambda event: event[1]))
    return folder


def frames(scene, start, seconds, topic="/blocks"):
    times = (start + n / 10 for n in range(round(10 * seconds)))
    return [(topic, time, block_array(scene, time)) for time in times]


def said(text, time, topic="/command"):
    return (topic, time, message("std_msgs/String", text))
