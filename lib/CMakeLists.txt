# The shipped profiles become string literals, so the library needs no files at run time.
file(GLOB profile_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/profiles/*.xml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${profile_files})
set(embedded_files "")
foreach(file IN LISTS profile_files)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" text)
  string(APPEND embedded_files "      {\"${name}\", R\"xml(${text})xml\"},\n")
endforeach()
configure_file(profiles/embedded.cpp.in embedded_profiles.cpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(atidlas ${sources} "${CMAKE_CURRENT_BINARY_DIR}/embedded_profiles.cpp")
add_library(atidlas::atidlas ALIAS atidlas)

target_compile_features(atidlas PUBLIC cxx_std_20)
target_include_directories(
  atidlas
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
  PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(atidlas SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(
  atidlas
  PUBLIC Boost::headers OpenCL::OpenCL
  PRIVATE fmt::fmt pugixml::pugixml)
set_target_properties(
  atidlas PROPERTIES POSITION_INDEPENDENT_CODE ON VERSION ${PROJECT_VERSION}
                     SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Position-independent code would otherwise not inline one of our functions into another.
  target_compile_options(atidlas PRIVATE -fno-semantic-interposition)
endif()
