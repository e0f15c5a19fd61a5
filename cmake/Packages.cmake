# What CPack needs to make a .deb and a tarball.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME saddle-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The saddle project" CACHE STRING "The maintainer named in the .deb")
set(CPACK_PACKAGE_DESCRIPTION "\
A C library and command line that solves and plays board games, works through
game trees step by step, and finds the exact equilibria of payoff tables.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev | libc-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, graphviz")
# Open MPI's library cannot start without its programs, even for --help.
if(TARGET saddle_mpi)
  list(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
endif()
list(JOIN CPACK_DEBIAN_PACKAGE_DEPENDS ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
