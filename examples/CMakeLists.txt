find_package(ZLIB REQUIRED)

add_executable(train_network train_network.cpp fashion_mnist.cpp)
target_link_libraries(train_network PRIVATE atidlas::atidlas fmt::fmt ZLIB::ZLIB)
