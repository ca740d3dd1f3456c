# A question of the bank. A higher score fits better.
string id
string text
float64 score
