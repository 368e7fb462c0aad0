# A user's project: with ATIDLAS_GIT it fetches the library, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(ATIDLAS_GIT)
  include(FetchContent)
  FetchContent_Declare(atidlas GIT_REPOSITORY "${ATIDLAS_GIT}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(atidlas)
else()
  find_package(atidlas 0.1 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE atidlas::atidlas)
