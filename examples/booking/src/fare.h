#pragma once

#include "passenger.h"

namespace booking {

/// Amounts of money are in cents.
class Fare {
public:
  explicit Fare(int Base) : Base(Base) {}
  virtual ~Fare() = default;
  virtual int price(const Passenger &Traveller) const;

private:
  int Base;
};

/// A fare that allows a change of flight.
class FlexibleFare : public Fare {
public:
  using Fare::Fare;
  int price(const Passenger &Traveller) const override;
};

} // namespace booking
