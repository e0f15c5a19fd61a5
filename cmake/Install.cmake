# Installing the libraries, with what finds and documents them. It all works under any prefix.

include(CMakePackageConfigHelpers)

# saddle_install_pc(NAME DESCRIPTION static-link-names...)
function(saddle_install_pc pc_name pc_description)
  set(prefix ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH pc_includedir ${prefix} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(RELATIVE_PATH pc_libdir ${prefix} ${CMAKE_INSTALL_FULL_LIBDIR})
  cmake_path(RELATIVE_PATH prefix BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
             OUTPUT_VARIABLE pc_to_prefix)
  list(TRANSFORM ARGN PREPEND -l OUTPUT_VARIABLE flags)
  string(JOIN " " pc_private ${flags} -pthread)
  configure_file(cmake/saddle.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  # In the build folder, pkg-config takes this one first.
  set(pc_to_prefix .)
  set(pc_includedir include)
  set(pc_libdir lib)
  set(pc_run_path " -Wl,-rpath,\${libdir}")
  configure_file(cmake/saddle.pc.in ${pc_name}-uninstalled.pc @ONLY)
endfunction()

install(TARGETS saddle_headers saddle_core_static saddle_core_shared EXPORT saddle)
saddle_install_pc(saddle-core "Solves and plays board games, given their rules")
if(TARGET saddle::lua)
  install(TARGETS saddle_lua_static saddle_lua_shared EXPORT saddle)
  saddle_install_pc(saddle-lua "Solves and plays board games, given their rules in C or Lua"
                    ${saddle_lua_link_names})
endif()
if(TARGET saddle::saddle)
  install(TARGETS saddle_saddle_static saddle_saddle_shared EXPORT saddle)
  saddle_install_pc(saddle ${PROJECT_DESCRIPTION} ${saddle_link_names})
endif()

# CMake strips programs and shared libraries, but not archives.
install(CODE "
  if(CMAKE_INSTALL_DO_STRIP)
    set(archives \${CMAKE_INSTALL_MANIFEST_FILES})
    list(FILTER archives INCLUDE REGEX \"/libsaddle[-a-z]*[.]a$\")
    list(TRANSFORM archives PREPEND \"\$ENV{DESTDIR}\")
    execute_process(COMMAND \"${CMAKE_STRIP}\" -S \${archives} COMMAND_ERROR_IS_FATAL ANY)
  endif()")

install(DIRECTORY include/saddle TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/include/saddle/kernels.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/saddle)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/saddle)
# Every release keeps the API of those before it.
write_basic_package_version_file(saddle-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT saddle NAMESPACE saddle:: FILE saddle-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/saddle-config.cmake ${PROJECT_BINARY_DIR}/saddle-config-version.cmake
        DESTINATION ${package_folder})

install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/saddle)
install(DIRECTORY docs TYPE DOC)
# The manual reaches these by the same relative links as in the source tree.
function(saddle_link_from_docs name folder)
  file(RELATIVE_PATH target ${CMAKE_INSTALL_FULL_DOCDIR} ${folder})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/doc-links)
  file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/doc-links/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/doc-links/${name} TYPE DOC)
endfunction()
if(NOT WIN32)
  saddle_link_from_docs(examples ${CMAKE_INSTALL_FULL_DATADIR}/saddle/examples)
  saddle_link_from_docs(include ${CMAKE_INSTALL_FULL_INCLUDEDIR})
endif()
install(FILES README.md CONTRIBUTING.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
