#include "check_in.h"
#include <gtest/gtest.h>

namespace booking {
namespace {

const Passenger Adult{"ADULT/A", 41}, Child{"CHILD/C", 9};
const Flight Morning{"XX101", "OSL", "LIS", 8 * 60, 12 * 60};
const Flight Night{"XX109", "OSL", "LIS", 22 * 60, 2 * 60};

TEST(Fare, ChildPaysThreeQuarters) {
  EXPECT_EQ(Fare(20000).price(Child), 15000);
}

TEST(Fare, FlexibleAddsSurcharge) {
  EXPECT_EQ(FlexibleFare(20000).price(Adult), 24000);
}

TEST(Baggage, AllowanceIsFree) { EXPECT_EQ(BaggagePolicy().fee(23), 0); }

TEST(Baggage, ExcessIsChargedByTheKilo) {
  EXPECT_EQ(BaggagePolicy(20).fee(25), 6000);
}

TEST(Booking, AddsPassenger) {
  Fare Standard(20000);
  Booking Party("XX101", Standard);
  Party.add(Adult);
  Party.add(Child);
  EXPECT_EQ(Party.total(), 35000);
}

TEST(Booking, RemovesPassenger) {
  Fare Standard(20000);
  Booking Party("XX101", Standard);
  Party.add(Adult);
  Party.add(Child);
  Party.remove(Child.Name);
  EXPECT_EQ(Party.total(), 20000);
}

TEST(Loyalty, EarnsMilesForAFlight) {
  Fare Standard(20000);
  Booking Party("XX101", Standard);
  Party.add(Adult);
  LoyaltyAccount Account;
  Account.credit(Party);
  EXPECT_EQ(Account.miles(), 1000);
}

TEST(Loyalty, RedeemsOnlyWhatItHas) {
  LoyaltyAccount Account(500);
  EXPECT_FALSE(Account.redeem(501));
  EXPECT_TRUE(Account.redeem(200));
  EXPECT_EQ(Account.miles(), 300);
}

TEST(CheckIn, IssuesPassUntilClosing) {
  Schedule Today;
  Today.add(Morning);
  SeatMap Seats(30);
  Fare Standard(20000);
  Booking Party("XX101", Standard);
  Party.add(Adult);
  CheckInDesk Desk(Today, Seats);
  EXPECT_FALSE(Desk.checkIn(Party, Adult.Name, 7 * 60 + 30));
  EXPECT_EQ(Desk.checkIn(Party, Adult.Name, 7 * 60).value().Seat, "1A");
}

TEST(BoardingPass, ShowsFlightAndSeat) {
  EXPECT_EQ((BoardingPass{Adult.Name, "XX101", "4C"}.text()),
            "ADULT/A XX101 4C");
}

TEST(Schedule, FindsFlightByNumber) {
  Schedule Today;
  Today.add(Morning);
  EXPECT_NE(Today.find("XX101"), nullptr);
  EXPECT_EQ(Today.find("XX999"), nullptr);
}

TEST(Schedule, OffersTheNextDeparture) {
  Schedule Today;
  Today.add(Morning);
  Today.add(Night);
  EXPECT_EQ(Today.next("OSL", "LIS", 9 * 60), Today.find("XX109"));
  EXPECT_EQ(Today.next("LIS", "OSL", 9 * 60), nullptr);
}

TEST(Flight, MayLandAfterMidnight) { EXPECT_EQ(Night.minutesInAir(), 240); }

TEST(Seats, FillRowByRow) {
  SeatMap Seats(2);
  for (const char *Expected : {"1A", "1B", "1C", "1D", "1E", "1F", "2A"})
    EXPECT_EQ(Seats.assign(), Expected);
}

TEST(Seats, RunOut) {
  SeatMap Seats(1);
  for (int Count = 0; Count < 6; ++Count)
    Seats.assign();
  EXPECT_EQ(Seats.assign(), "");
}

TEST(Passenger, ChildNeedsCompany) {
  EXPECT_FALSE(Child.mayTravelAlone());
  EXPECT_TRUE(Adult.mayTravelAlone());
}

} // namespace
} // namespace booking
