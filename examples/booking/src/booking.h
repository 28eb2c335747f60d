#pragma once

#include "baggage.h"
#include "fare.h"
#include <vector>

namespace booking {

/// A party on one flight.
class Booking {
public:
  /// \p Tariff must outlive the booking.
  Booking(const std::string &FlightNumber, const Fare &Tariff);

  void add(const Passenger &Traveller, int BaggageKilos = 0);
  void remove(const std::string &Name);
  const Passenger *find(const std::string &Name) const;
  const std::string &flightNumber() const { return FlightNumber; }
  /// In cents.
  int total() const;

private:
  std::string FlightNumber;
  const Fare &Tariff;
  BaggagePolicy Baggage;
  std::vector<std::pair<Passenger, int>> Party;
};

class LoyaltyAccount {
public:
  explicit LoyaltyAccount(int Miles = 0) : Miles(Miles) {}
  void credit(const Booking &Flown);
  bool redeem(int Wanted);
  int miles() const { return Miles; }

private:
  int Miles;
};

} // namespace booking
