openapi: 3.0.3
info: {title: Widgets, version: "1.0"}
paths:
  /motto:
    get:
      responses:
        "200":
          description: "Text that must stay text: \" \\ */ </summary> {x}\nand a second line"
          content: {text/plain: {schema: {type: string}}}
  /audit:
    get:
      security: [{bearer: []}]
      responses:
        "200": {$ref: "#/components/responses/Summary"}
        "401": {description: Nobody is signed in}
  /widgets:
    get:
      responses:
        "200":
          description: Every widget
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Widget"}}
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, parts]
              properties: {name: {type: string}, parts: {type: integer}}
            examples:
              awkward: {value: {name: "\"\"\" {{id}} \\ */ \n \u2028 é", parts: 2}}
      responses:
        "201":
          description: The widget was added
          headers: {Location: {required: true, schema: {type: string}}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Widget"}
              examples:
                awkward: {value: {id: 2, name: Cog, parts: []}}
        "400": {$ref: "#/components/responses/Problem"}
  /widgets/summary:
    get:
      responses:
        "200": {$ref: "#/components/responses/Summary"}
  /widgets/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}, examples: {sprocket: {value: 1}}}
    get:
      responses:
        "200":
          description: The widget
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Widget"}
              examples:
                sprocket: {value: {id: 1, name: Sprocket, parts: []}}
        "404": {$ref: "#/components/responses/Problem"}
    delete:
      responses:
        "204": {description: The widget is gone}
        "404": {description: No such widget}
  /widgets/{id}/price:
    get:
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}, example: 1}
      responses:
        "200":
          description: What the price service asks
          content:
            application/json:
              schema: {type: object, required: [amount], properties: {amount: {type: number}}}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  responses:
    Summary:
      description: How many there are
      content:
        application/json:
          schema: {type: object, required: [count], properties: {count: {type: integer}}}
    Problem:
      description: What went wrong
      content:
        application/problem+json:
          schema:
            type: object
            required: [title, status]
            properties: {title: {type: string}, status: {type: integer}, detail: {type: string}}
  schemas:
    Widget:
      type: object
      required: [id, name, parts]
      properties:
        id: {type: integer}
        name: {type: string}
        note: {type: string, nullable: true}
        parts:
          type: array
          items:
            type: object
            required: [code, weight]
            properties: {code: {type: string}, weight: {type: number}}
