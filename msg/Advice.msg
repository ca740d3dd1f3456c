# What a language model replied to some words. It is untrusted text.
string words
string reply
# Why there is no reply, if the endpoint gave none.
string problem
float64 seconds
