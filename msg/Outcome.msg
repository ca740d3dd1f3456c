# How an Execute goal ended.
string SUCCEEDED=succeeded
string FAILED=failed
string REJECTED=rejected
string CANCELLED=cancelled
# The server vanished or ran out of time, so what was built is not known.
string LOST=lost

std_msgs/Header header
string verdict_id
string status
# The server's error_msg, or why the goal was lost.
string message
