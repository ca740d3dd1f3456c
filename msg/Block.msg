# One block, as perception sees it.
string id
# blue, yellow, green, orange, purple or red. Case and surrounding space are ignored.
string color
# The block's centre, in metres.
geometry_msgs/Pose pose
