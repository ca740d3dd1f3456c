"""Parameters and other packages' messages, joined to the dialogue. No ROS, so replay shares it."""
