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
