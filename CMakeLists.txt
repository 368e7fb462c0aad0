cmake_minimum_required(VERSION 3.22)
project(
  atidlas
  VERSION 0.1.0
  DESCRIPTION "Fused dense linear algebra on any OpenCL device"
  LANGUAGES C CXX)

option(ATIDLAS_BUILD_TOOLS "Build the atidlas command" ${PROJECT_IS_TOP_LEVEL})
option(ATIDLAS_BUILD_COMPAT "Build libclBLAS.so.2 and libblas.so.3" ${PROJECT_IS_TOP_LEVEL})
option(ATIDLAS_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(ATIDLAS_BUILD_TESTS "Build the tests" OFF)
option(ATIDLAS_BUILD_BENCH "Build the benchmark" OFF)
option(ATIDLAS_WARNINGS_AS_ERRORS "Make compiler warnings errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(CL_TARGET_OPENCL_VERSION=120)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${ATIDLAS_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

include(GNUInstallDirs)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(OpenCL REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(pugixml 1.11 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_subdirectory(lib)
include(cmake/install.cmake)

if(ATIDLAS_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(ATIDLAS_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(ATIDLAS_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(ATIDLAS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
