"""What CMake, Make and the command line ask for."""
