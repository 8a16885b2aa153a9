# The swarf command.
