openapi: 3.0.3
info: {title: Lockers, version: "1"}
paths:
  /lockers:
    post:
      responses:
        "201":
          description: Tests only arrange with it, and it breaks this schema
          content:
            application/json:
              schema:
                type: object
                properties:
                  id: {type: integer}
                  size: {type: string, enum: [S, L]}
  /sizes:
    get:
      responses:
        "200":
          description: It keeps to this one
          content: {application/json: {schema: {type: array, items: {type: string}}}}
  /exports:
    post:
      responses:
        "200": {description: It answers 202}
