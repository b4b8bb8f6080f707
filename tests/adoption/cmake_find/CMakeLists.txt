# Fails unless find_package(profwire ${REQUEST}) finds the package. It prints the components found.
cmake_minimum_required(VERSION 3.19)
project(client NONE)

separate_arguments(REQUEST)
find_package(profwire ${REQUEST} REQUIRED)
message("found: c ${profwire_c_FOUND}, nonsense ${profwire_nonsense_FOUND}")
