openapi: 3.0.3
info:
  title: Pricing API
  version: 1.0.0
servers:
  - url: /v1
security:
  - oauth: []
paths:
  /price-lists:
    get:
      operationId: listPriceLists
      responses:
        "200":
          description: Every price list.
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/PriceList" } }
        "401": { $ref: "#/components/responses/Unauthorized" }
    post:
      operationId: createPriceList
      security: [{ oauth: [pricing.write] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [code, name, currency]
              properties:
                code: { type: string, pattern: "^[A-Z0-9-]{3,20}$" }
                name: { type: string, maxLength: 100 }
                currency: { $ref: "#/components/schemas/Currency" }
            example: { code: RETAIL-EU, name: Retail in Europe, currency: EUR }
      responses:
        "201": { $ref: "#/components/responses/PriceList" }
        "400": { $ref: "#/components/responses/Problem" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "409": { $ref: "#/components/responses/Problem" }
  /price-lists/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getPriceList
      parameters:
        - { name: If-None-Match, in: header, schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/PriceList" }
        "304": { description: The caller's copy is current. }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/Problem" }
    put:
      operationId: renamePriceList
      security: [{ oauth: [pricing.write] }]
      parameters:
        - { name: If-Match, in: header, required: true, schema: { type: string } }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: { type: string, maxLength: 100 }
      responses:
        "200": { $ref: "#/components/responses/PriceList" }
        "400": { $ref: "#/components/responses/Problem" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/Problem" }
        "412": { $ref: "#/components/responses/Problem" }
        "428": { $ref: "#/components/responses/Problem" }
  /price-lists/{id}/archive:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      operationId: archivePriceList
      security: [{ oauth: [pricing.write] }]
      responses:
        "204": { description: Archived. }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/Problem" }
        "409": { $ref: "#/components/responses/Problem" }
  /price-lists/{id}/prices:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: listPrices
      responses:
        "200":
          description: The list's prices.
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Price" } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/Problem" }
    post:
      operationId: addPrice
      security: [{ oauth: [pricing.write] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Price" }
      responses:
        "201":
          description: The new price.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Price" }
        "400": { $ref: "#/components/responses/Problem" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/Problem" }
        "409": { $ref: "#/components/responses/Problem" }
        "422": { $ref: "#/components/responses/Problem" }
  /price-lists/{id}/prices/{sku}/quote:
    get:
      operationId: getQuote
      parameters:
        - $ref: "#/components/parameters/Id"
        - { name: sku, in: path, required: true, schema: { type: string } }
        - { name: currency, in: query, required: true, schema: { $ref: "#/components/schemas/Currency" } }
      responses:
        "200":
          description: The price in another currency.
          content:
            application/json:
              schema:
                type: object
                required: [sku, amount, currency, rateDate]
                properties:
                  sku: { type: string }
                  amount: { type: number }
                  currency: { $ref: "#/components/schemas/Currency" }
                  rateDate: { type: string, format: date }
        "400": { $ref: "#/components/responses/Problem" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/Problem" }
        "502": { $ref: "#/components/responses/Problem" }
components:
  securitySchemes:
    oauth:
      type: oauth2
      flows:
        clientCredentials:
          tokenUrl: http://127.0.0.1:55432/connect/token
          scopes:
            pricing.write: Change price lists.
  parameters:
    Id: { name: id, in: path, required: true, schema: { type: string, format: uuid } }
  responses:
    Unauthorized:
      description: No valid token.
    Forbidden:
      description: The token lacks the scope.
    PriceList:
      description: The price list.
      headers:
        ETag: { required: true, schema: { type: string } }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/PriceList" }
    Problem:
      description: What went wrong.
      content:
        application/problem+json:
          schema:
            type: object
            required: [status]
            properties:
              title: { type: string }
              status: { type: integer }
              detail: { type: string }
  schemas:
    Currency: { type: string, pattern: "^[A-Z]{3}$" }
    PriceList:
      type: object
      required: [id, code, name, currency, archived]
      properties:
        id: { type: string, format: uuid }
        code: { type: string }
        name: { type: string }
        currency: { $ref: "#/components/schemas/Currency" }
        archived: { type: boolean }
    Price:
      type: object
      required: [sku, amount]
      properties:
        sku: { type: string, maxLength: 32 }
        amount: { type: number, minimum: 0.01, maximum: 1000000 }
