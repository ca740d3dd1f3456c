"""The engines that run BART and the sentence encoder, behind one small interface."""
