name: Census
version: "1"
main: census.Census
api-version: "1.21"
