# A question and the answer to it. A correction has no question; an open question, no answer.
string question
string answer
