# What the camera node finds in one frame.
std_msgs/Header header
# A colour that it does not know is "unknown". Ids and cells are not set.
SceneBlock[] objects
# Upright boxes around whatever else stands on the table.
SceneBlock[] obstacles
# Why it cannot tell what is there, if so.
string problem
# Whether the camera has moved since it was calibrated.
bool has_moved
