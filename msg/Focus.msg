# The open question, or else the running build. Its poses are in the frame of the Scene.
# The id of its verdict. Empty when there is neither.
string id
bool asks
string[] choices
# What a click answers the question with: "thing", "place" or nothing.
string click
Label[] labels
# The other objects and cells that the question is about.
SceneBlock[] about
Cell[] empty_cells
# The plan, or the proposal of a read-back.
Edit[] plan
