# x is east, y is north, z is up. (0, 0, 0) is the centre cell on the ground.
int32 x
int32 y
int32 z
