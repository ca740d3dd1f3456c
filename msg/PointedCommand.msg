# Typed words and what was pointed at, in one message so that neither can overtake the other.
# The filters for speech, such as the wake word, do not apply.
# The sender's own. It comes back as Verdict.command_id.
string id
string text
# A point in or on what "this" means, and one for "there". In metres along the grid's
# axes, from the underside of cell (0, 0, 0).
geometry_msgs/Point[<=1] thing
geometry_msgs/Point[<=1] place
# If set, the words are refused unless the question of this verdict is still the open one.
string answers
