# The scene as the clarifier understands it.
std_msgs/Header header
# The middle of the underside of cell (0, 0, 0), and the grid's yaw.
geometry_msgs/Pose origin
# In metres.
float64 cell_size
# The number of cells along x, y and z.
Cell grid_size
SceneBlock[] blocks
# The Map Description.
string description
# Why each perceived block that is not in `blocks` was left out.
string[] rejected
