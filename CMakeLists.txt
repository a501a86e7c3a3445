cmake_minimum_required(VERSION 3.25)
project(arbiter VERSION 0.1.0 LANGUAGES C CXX)

option(ARBITER_WERROR "Treat compiler warnings as errors" OFF)
set(ARBITER_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# The order is the direction of dependence: each layer may link only what stands above it.
arbiter_add_folders(protos libs/* services/* cli)

enable_testing()
arbiter_add_folders(tests)
