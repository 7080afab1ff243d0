openapi: 3.0.3
info:
  title: Exchange rates
  version: 2.1.0
paths:
  /rates/{from}/{to}:
    get:
      operationId: getRate
      parameters:
        - { name: from, in: path, required: true, schema: { type: string } }
        - { name: to, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The latest rate.
          content:
            application/json:
              schema:
                type: object
                required: [from, to, rate, asOf]
                properties:
                  from: { type: string }
                  to: { type: string }
                  rate: { type: number }
                  asOf: { type: string, format: date }
              example: { from: EUR, to: USD, rate: 1.08, asOf: "2026-03-02" }
        "404":
          description: The pair is not traded.
