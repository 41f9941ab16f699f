find_package(pugixml CONFIG QUIET GLOBAL)
find_package(nlohmann_json CONFIG QUIET GLOBAL)
find_package(ZLIB QUIET GLOBAL)
find_package(zstd CONFIG QUIET GLOBAL)
find_path(DRAWQ_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
find_library(DRAWQ_STB_LIBRARY stb)
drawq_require("drawq::assets" pugixml::pugixml nlohmann_json::nlohmann_json ZLIB::ZLIB zstd::libzstd_shared
              DRAWQ_STB_INCLUDE_DIR DRAWQ_STB_LIBRARY)

drawq_add_library(assets .)
target_include_directories(drawq_assets SYSTEM PRIVATE ${DRAWQ_STB_INCLUDE_DIR})
target_link_libraries(drawq_assets
  PUBLIC drawq::core
  PRIVATE pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ZLIB::ZLIB zstd::libzstd_shared
          ${DRAWQ_STB_LIBRARY})

# Debian's libwebp has no CMake package.
find_path(DRAWQ_WEBP_INCLUDE_DIR webp/decode.h)
find_library(DRAWQ_WEBP_LIBRARY webp)
if(DRAWQ_USE_WEBP AND DRAWQ_WEBP_INCLUDE_DIR AND DRAWQ_WEBP_LIBRARY)
  set(DRAWQ_LINKED_WEBP ${DRAWQ_WEBP_LIBRARY} CACHE INTERNAL "")
  target_compile_definitions(drawq_assets PRIVATE DRAWQ_WEBP)
  target_include_directories(drawq_assets SYSTEM PRIVATE ${DRAWQ_WEBP_INCLUDE_DIR})
  target_link_libraries(drawq_assets PRIVATE ${DRAWQ_WEBP_LIBRARY})
else()
  set(DRAWQ_LINKED_WEBP "" CACHE INTERNAL "")
  message(STATUS "drawq: building drawq::assets without WebP, which needs libwebp")
endif()
