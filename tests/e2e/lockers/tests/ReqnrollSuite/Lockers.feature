Feature: Lockers

Scenario: the café's locker is found
    When I ask for locker 1
    Then the status is 200
    And the locker is "small"

Scenario: Missing
    When I ask for locker 2
    Then the status is 404
    And the content type is "application/problem+json"
