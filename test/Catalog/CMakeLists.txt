impact_add_tests(Catalog SOURCES CatalogTest.cpp)
