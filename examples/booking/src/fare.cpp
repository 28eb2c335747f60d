#include "fare.h"

namespace booking {

int Fare::price(const Passenger &Traveller) const {
  int Percent = Traveller.isChild() ? 75 : 100;
  return Base * Percent / 100;
}

int FlexibleFare::price(const Passenger &Traveller) const {
  constexpr int Surcharge = 4000;
  return Fare::price(Traveller) + Surcharge;
}

} // namespace booking
