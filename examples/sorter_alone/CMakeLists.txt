drawq_add_example(sorter_alone SOURCES main.cpp LIBRARIES drawq::core)
