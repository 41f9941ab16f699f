drawq_add_example(first_frame SOURCES main.cpp LIBRARIES drawq::core)
