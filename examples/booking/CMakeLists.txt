cmake_minimum_required(VERSION 3.22)
project(Booking LANGUAGES CXX)

add_library(booking
  src/baggage.cpp src/booking.cpp src/check_in.cpp src/fare.cpp src/flight.cpp)
target_include_directories(booking PUBLIC src)
target_compile_features(booking PUBLIC cxx_std_17)

enable_testing()
find_package(GTest REQUIRED)
add_executable(booking_test test/booking_test.cpp)
target_link_libraries(booking_test PRIVATE booking GTest::gtest_main)
add_test(NAME booking_test COMMAND booking_test)
