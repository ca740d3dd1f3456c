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
# Whether objects keep their true poses. Otherwise they count as being in their cells.
bool in_metres
# Where the speaker looks: north, east, south or west.
string facing
# From the vocabulary: each colour with its looks, and the shapes that are round or hold others.
string[] colors
std_msgs/ColorRGBA[] rgb
string[] round_shapes
string[] container_shapes
# Cells that hold something that is no block.
Cell[] obstacles
