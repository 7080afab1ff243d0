openapi: 3.0.3
info: {title: Partners, version: '1'}
paths:
  /carts:
    post:
      responses:
        '201': {description: A cart, content: {application/json: {schema: {type: object, properties: {id: {type: integer}}}}}}
  /carts/{id}/offer:
    get:
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}, example: 7}
        - {name: currency, in: query, required: true, schema: {type: string}, example: CHF}
      responses:
        '200': {description: An offer, content: {application/json: {schema: {type: object, properties: {grade: {type: string, enum: [fine]}}}}}}
        '402': {description: No such currency}
        '404': {description: No such cart}
        '409': {description: Out of stock}
        '410': {description: No such article}
        '422': {description: No rates}
        '502': {description: A partner failed}
        '503': {description: A partner is away}
        '504': {description: A partner is slow}
