"""A gantry robot in Gazebo that builds what the clarifier plans. Nothing else imports this."""
