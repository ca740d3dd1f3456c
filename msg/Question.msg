# A question for the person. Their next words on the command topic answer it.
std_msgs/Header header
# The id of the verdict that asks it.
string verdict_id
string text
# As in Verdict.
string category
# The best questions of the bank, best first. Empty while the ranker is down.
RankedQuestion[] ranking
