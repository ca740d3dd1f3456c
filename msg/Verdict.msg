# What became of one utterance. Each gets exactly one verdict.
string EXECUTE=execute
string ASK=ask
string IGNORE=ignore
string ERROR=error

uint16 NONE=0
uint16 BAD_INPUT=1
uint16 NO_SCENE=2
uint16 STALE_SCENE=3
uint16 SCENE_CHANGED=4
uint16 NO_GENERATOR=5
uint16 MODEL_FAILED=6
uint16 NO_EXECUTOR=7
uint16 QUEUE_FULL=8
uint16 CANCELLED=9
uint16 INACTIVE=10

std_msgs/Header header
string id
# The words that this verdict replies to.
string utterance
# The command that they belong to, and the questions and answers since.
string command
Exchange[] dialogue

string decision
# complete, color, number, position, direction, which_block, block_missing, impossible or other.
string category
# The probability that the command is unclear in this scene.
float64 ask_probability
string question
RankedQuestion[] ranking
# How the command was understood; see docs/language.md.
string program
bool has_plan
Edit[] plan
# Whether an Execute goal went out. An Outcome with this id then follows.
bool goal_sent

uint16 error_code
string error_msg

# Seconds on the wall clock: waiting for the generator node, for the ranker node, and in all.
float64 generator_time
float64 ranker_time
float64 total_time

# The answers that the question offers. Each works when it is sent back as it stands.
string[] choices
# For a read-back, the plan that "yes" would run.
Edit[] proposal
# What the robot says where it neither builds nor asks.
string reply
# What the plan or the proposal does, as a sentence.
string summary
# The words that the program does not account for.
string[] unaccounted
# The id of the PointedCommand that it replies to, if any.
string command_id
# Whether it replies to a `clarify` call, and so is no part of the spoken dialogue.
bool from_service
# Whose program it is: parser, llm, or both where they came to the same plan.
string reader
# The language model's replies, if it was asked.
Advice[] llm
