# The shipped profiles become string literals, so the library needs no files at run time.
file(GLOB profile_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/profiles/*.xml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${profile_files})
set(embedded_files "")
foreach(file IN LISTS profile_files)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" text)
  string(APPEND embedded_files "      {\"shipped ${name}\", R\"xml(${text})xml\"},\n")
endforeach()
configure_file(profiles/embedded.cpp.in embedded_profiles.cpp @ONLY)

function(add_private_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/lib")
  target_include_directories(${target} SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
  target_link_libraries(${target} PRIVATE Boost::headers OpenCL::OpenCL fmt::fmt)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Position-independent code would otherwise not inline one of our functions into another.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(shared_sources ${sources})
set(shared_pattern "/(driver/[a-z_]+|core/text|platform/(channel|files|this_process)|runtime/(disk_cache|executor|hash|program_cache))\\.cpp$")
list(FILTER shared_sources INCLUDE REGEX "${shared_pattern}")
list(FILTER sources EXCLUDE REGEX "${shared_pattern}|/(platform/child_process|(tuner|compat)/[a-z0-9_]+)\\.cpp$")
add_library(atidlas_shared_objects OBJECT ${shared_sources})
add_private_settings(atidlas_shared_objects)

if(ATIDLAS_BUILD_TUNER)
  # The tuner's worker is a program, which the library carries so that there is none to look for.
  add_executable(atidlas_worker tuner/worker_main.cpp $<TARGET_OBJECTS:atidlas_shared_objects>)
  add_private_settings(atidlas_worker)
  set(worker_source "${CMAKE_CURRENT_BINARY_DIR}/embedded_worker.cpp")
  add_custom_command(
    OUTPUT "${worker_source}"
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:atidlas_worker>" "-DOUTPUT=${worker_source}" -P
            "${PROJECT_SOURCE_DIR}/cmake/embed_worker.cmake"
    DEPENDS atidlas_worker "${PROJECT_SOURCE_DIR}/cmake/embed_worker.cmake"
    VERBATIM)
  file(GLOB tuner_sources CONFIGURE_DEPENDS tuner/*.cpp)
  list(FILTER tuner_sources EXCLUDE REGEX "/(left_out|worker_main)\\.cpp$")
  list(APPEND tuner_sources platform/child_process.cpp "${worker_source}")
else()
  set(tuner_sources tuner/left_out.cpp tuner/report.cpp)
endif()

add_library(atidlas ${sources} $<TARGET_OBJECTS:atidlas_shared_objects> ${tuner_sources}
                    "${CMAKE_CURRENT_BINARY_DIR}/embedded_profiles.cpp")
add_library(atidlas::atidlas ALIAS atidlas)

add_private_settings(atidlas)
target_precompile_headers(atidlas PRIVATE <algorithm> <complex> <filesystem> <functional> <map> <memory>
                          <optional> <span> <fmt/format.h> <atidlas/templates.hpp>)
set_property(SOURCE runtime/self_checks.cpp PROPERTY COMPILE_DEFINITIONS "ATIDLAS_VERSION=\"${PROJECT_VERSION}\"")
target_include_directories(atidlas PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
                                          "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(
  atidlas
  PUBLIC Boost::headers OpenCL::OpenCL
  PRIVATE pugixml::pugixml ${CMAKE_DL_LIBS})
set_target_properties(atidlas PROPERTIES VERSION ${PROJECT_VERSION}
                                         SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(ATIDLAS_BUILD_COMPAT)
  add_subdirectory(compat)
endif()
