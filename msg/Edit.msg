# Half of a move, or all of an addition or a removal. A move is a REMOVE and then at once a PLACE
# of the same block_id: the robot keeps hold of the object between the two.
string PLACE=place
string REMOVE=remove

string op
string color
Cell cell
# In the frame of the enclosing message: the centre of the cell, with the grid's yaw.
# With true poses, as with stock: table, the object's own centre and yaw.
geometry_msgs/Pose pose
# The id that perception gave the block. Empty for a PLACE of a new block.
string block_id
# The object's shape, a name of the vocabulary, and its extent along its own axes, in metres.
string shape
geometry_msgs/Vector3 size
