# Every block in view. An empty list is an empty scene.
# A zero stamp stands for the time of arrival, and an empty frame_id for the grid's frame.
std_msgs/Header header
Block[] blocks
