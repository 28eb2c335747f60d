#pragma once

#include <string>

namespace booking {

struct Passenger {
  std::string Name;
  int Age = 0;

  bool isChild() const { return Age < 12; }
  bool mayTravelAlone() const { return Age >= 16; }
};

} // namespace booking
