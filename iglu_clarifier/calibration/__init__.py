"""Takes a person through measuring where the camera and the arm stand."""
