# A block with the cell that it was snapped to.
string id
string color
Cell cell
# As perceived.
geometry_msgs/Pose pose
