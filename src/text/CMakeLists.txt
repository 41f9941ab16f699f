drawq_require("drawq::text" drawq::sprite)
# Not all of these have a CMake package everywhere, so all are found as files.
set(folders "")
set(libraries "")
foreach(each "FREETYPE;ft2build.h;freetype2;freetype" "HARFBUZZ;hb.h;harfbuzz;harfbuzz"
             "FRIBIDI;fribidi.h;fribidi;fribidi" "UNIBREAK;linebreak.h;.;unibreak")
  list(POP_FRONT each name header suffix library)
  find_path(DRAWQ_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${suffix})
  find_library(DRAWQ_${name}_LIBRARY ${library})
  drawq_require("drawq::text" DRAWQ_${name}_INCLUDE_DIR DRAWQ_${name}_LIBRARY)
  list(APPEND folders ${DRAWQ_${name}_INCLUDE_DIR})
  list(APPEND libraries ${DRAWQ_${name}_LIBRARY})
endforeach()
set(DRAWQ_TEXT_LIBRARIES ${libraries} PARENT_SCOPE)

drawq_add_library(text .)
target_include_directories(drawq_text SYSTEM PRIVATE ${folders})
target_link_libraries(drawq_text PUBLIC drawq::sprite PRIVATE ${libraries})
