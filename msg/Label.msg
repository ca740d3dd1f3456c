# An answer that stands for objects.
string text
SceneBlock[] objects
