include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/atidlas")

install(TARGETS atidlas EXPORT atidlas-targets)
install(DIRECTORY atidlas TYPE INCLUDE)
install(EXPORT atidlas-targets NAMESPACE atidlas:: DESTINATION "${package_folder}")

# A static library brings its private dependencies to whoever links it.
get_target_property(library_type atidlas TYPE)
string(COMPARE EQUAL "${library_type}" STATIC_LIBRARY is_static)
configure_file(cmake/atidlas-config.cmake.in atidlas-config.cmake @ONLY)
write_basic_package_version_file(atidlas-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/atidlas-config.cmake"
              "${PROJECT_BINARY_DIR}/atidlas-config-version.cmake" DESTINATION "${package_folder}")

# Paths are relative to the .pc file, so that `cmake --install --prefix` and moving the tree work.
file(RELATIVE_PATH pc_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
if(is_static)
  set(pc_requires "OpenCL fmt pugixml")
else()
  set(pc_requires "OpenCL")
endif()
configure_file(cmake/atidlas.pc.in atidlas.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/atidlas.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
