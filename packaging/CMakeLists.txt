# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/irkit)

# The tools find a shared library wherever the prefix is moved.
if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH relative_libdir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(${tools} PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${relative_libdir})
endif()

install(TARGETS irkit ${tools} EXPORT irkit-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/irkit TYPE INCLUDE)
install(FILES ../README.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC USE_SOURCE_PERMISSIONS)

install(EXPORT irkit-targets NAMESPACE irkit:: DESTINATION ${package_directory})
write_basic_package_version_file(irkit-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES irkit-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/irkit-config-version.cmake
        DESTINATION ${package_directory})

# Its paths are relative to the file itself, so that the tarball works wherever it is unpacked.
file(RELATIVE_PATH relative_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(irkit.pc.in irkit.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/irkit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

foreach(tool ${tools})
  install(FILES completion.bash RENAME ${tool} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

# The man pages are made from --help, which a cross build cannot run.
if(NOT CMAKE_CROSSCOMPILING)
  foreach(tool ${tools})
    add_custom_command(
      OUTPUT ${tool}.1
      COMMAND ${tool} --help | awk -v version=${PROJECT_VERSION} -f ${CMAKE_CURRENT_SOURCE_DIR}/help-to-man.awk
              > ${tool}.1
      DEPENDS ${tool} help-to-man.awk)
    list(APPEND man_pages ${CMAKE_CURRENT_BINARY_DIR}/${tool}.1)
  endforeach()
  add_custom_target(irkit_man_pages ALL DEPENDS ${man_pages})
  install(FILES ${man_pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The irkit project")
set(CPACK_PACKAGE_DESCRIPTION "ir-as, ir-dis, ir-verify, ir-link and ir-extract, and the C library behind them.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
