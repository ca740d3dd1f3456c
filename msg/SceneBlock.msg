# An object of the scene, with the cell that is nearest to it.
string id
string color
Cell cell
# As perceived. With true poses it is averaged and upright.
geometry_msgs/Pose pose
# As in Edit.
string shape
geometry_msgs/Vector3 size
