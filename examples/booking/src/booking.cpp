#include "booking.h"

namespace booking {

Booking::Booking(const std::string &FlightNumber, const Fare &Tariff)
    : FlightNumber(FlightNumber), Tariff(Tariff) {}

void Booking::add(const Passenger &Traveller, int BaggageKilos) {
  Party.emplace_back(Traveller, BaggageKilos);
}

void Booking::remove(const std::string &Name) {
  for (auto It = Party.begin(); It != Party.end(); ++It) {
    if (It->first.Name == Name) {
      Party.erase(It);
      return;
    }
  }
}

const Passenger *Booking::find(const std::string &Name) const {
  for (const auto &[Traveller, Kilos] : Party)
    if (Traveller.Name == Name)
      return &Traveller;
  return nullptr;
}

int Booking::total() const {
  int Sum = 0;
  for (const auto &[Traveller, Kilos] : Party) {
    Sum += Tariff.price(Traveller);
    Sum += Baggage.fee(Kilos);
  }
  return Sum;
}

void LoyaltyAccount::credit(const Booking &Flown) {
  constexpr int CentsPerMile = 20;
  Miles += Flown.total() / CentsPerMile;
}

bool LoyaltyAccount::redeem(int Wanted) {
  if (Wanted > Miles)
    return false;
  Miles -= Wanted;
  return true;
}

} // namespace booking
