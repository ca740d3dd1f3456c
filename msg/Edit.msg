# One step of a plan.
string PLACE=place
string REMOVE=remove

string op
string color
Cell cell
# The centre of the cell, with the grid's yaw, in the frame of the enclosing message.
geometry_msgs/Pose pose
# For REMOVE, the id that perception gave the block.
string block_id
