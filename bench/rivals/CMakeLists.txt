foreach(rival uct_rave uci_rival)
  add_executable(${rival} ${rival}.c duel.c)
  target_link_libraries(${rival} PRIVATE saddle_internals)
endforeach()
