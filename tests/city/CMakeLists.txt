drawq_require("the tests of demo:city" drawq_tool)
drawq_add_test(city FOLDERS . LIBRARIES drawq_tool drawq_test_devices)
# OpenGL ES 3.0 has no compute, so comparing it with OpenGL also compares the two ways of lighting the rooms.
set_property(TEST city PROPERTY ENVIRONMENT MESA_GLES_VERSION_OVERRIDE=3.0)
